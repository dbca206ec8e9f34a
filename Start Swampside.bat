@echo off
rem Windows: double-click this file. It sets Swampside up the first time, starts it, and opens the browser.
setlocal
title Swampside
pushd "%~dp0"
if not exist scripts\run.py (
  echo This file works only inside Swampside's folder. If that is a ZIP file, right-click it and choose Extract All.
  goto stop
)

call :find_python
if defined PYTHON goto run
echo Swampside needs Python 3.11 or newer, which is free.
where winget >nul 2>&1 || goto download
choice /m "Install it now"
if errorlevel 2 goto download
winget install --exact --id Python.Python.3.13 --scope user
call :find_python
if defined PYTHON goto run

:download
echo Install Python from the page that opens, then double-click this file again.
start "" https://www.python.org/downloads/
goto stop

:run
%PYTHON% scripts\run.py serve --open %* && exit /b 0

:stop
pause
exit /b 1

rem Each is tried, since "python" may be only a link to the Store. The last is where winget puts it.
:find_python
set PYTHON=
call :try py -3
call :try python
for /d %%F in ("%LOCALAPPDATA%\Programs\Python\Python3*") do call :try "%%F\python.exe"
exit /b

:try
if defined PYTHON exit /b
%* -c "import sys; sys.exit(sys.version_info < (3, 11) or sys.maxsize <= 2**32)" >nul 2>&1 && set PYTHON=%*
exit /b
