@echo off
rem Windows: double-click this file. It sets Swampside up the first time, starts it, and opens the browser.
setlocal
title Swampside
pushd "%~dp0"
if not exist scripts\run.py (
  echo This file works only inside Swampside's folder. If that is a ZIP file, right-click it and choose Extract All.
  goto stop
)

rem Each is tried, since "python" may be only a link to the Store.
set PYTHON=
call :try py -3
call :try python
if defined PYTHON goto run

set "UV_UNMANAGED_INSTALL=%USERPROFILE%\.cache\swampside\uv"
if exist "%UV_UNMANAGED_INSTALL%\uv.exe" goto fetched
choice /m "Swampside needs Python, which is free. Fetch it now, for Swampside alone"
if errorlevel 2 (
  echo Install the 64-bit Python 3.14 from python.org, then double-click this file again.
  goto stop
)
rem uv fetches Python. Its installer, told where to put it, changes nothing else on this computer.
for /f "tokens=2 delims==" %%V in ('findstr /b "uv==" constraints.txt') do set VERSION=%%V
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/%VERSION%/install.ps1 | iex"
if not exist "%UV_UNMANAGED_INSTALL%\uv.exe" (
  echo Python could not be fetched. Check the internet connection, then double-click this file again.
  goto stop
)

:fetched
rem Some libraries are not made for Windows on Arm, which runs the x64 Python too.
set PYTHON="%UV_UNMANAGED_INSTALL%\uv.exe" run --no-project --managed-python --python cpython-3.14-windows-x86_64

:run
%PYTHON% scripts\run.py serve --open %* && exit /b 0

:stop
pause
exit /b 1

:try
if defined PYTHON exit /b
%* -c "import sys, sysconfig; sys.exit(sys.version_info[1] not in range(11, 15) or sysconfig.get_platform() != 'win-amd64')" >nul 2>&1 && set PYTHON=%*
exit /b
