"""Builds the sketch with Debian's AVR tools, and the simulated board that runs it."""

import shutil
import subprocess
from pathlib import Path

import pytest

PACKAGES = "gcc libc6-dev gcc-avr avr-libc arduino-core-avr libsimavr-dev libelf-dev"
SKETCH = Path(__file__).parents[2] / "hardware/firmware/swampside_sensor/swampside_sensor.ino"
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
SIMAVR = Path("/usr/include/simavr")
CORE = ARDUINO / "cores/arduino"
CORE_FILES = "wiring.c wiring_digital.c hooks.c main.cpp HardwareSerial.cpp HardwareSerial0.cpp Print.cpp abi.cpp"
UNO = ["-mmcu=atmega328p", "-DF_CPU=16000000L", "-DARDUINO=10807", "-DARDUINO_AVR_UNO", "-DARDUINO_ARCH_AVR", "-Os"]
UNO += ["-ffunction-sections", "-fdata-sections", f"-I{CORE}", f"-I{ARDUINO / 'variants/standard'}"]
CPP = ["-x", "c++", "-std=gnu++11", "-fno-exceptions", "-fno-threadsafe-statics"]


def build(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="session")
def tools():
    if not (shutil.which("avr-gcc") and shutil.which("gcc") and CORE.is_dir() and SIMAVR.is_dir()):
        pytest.fail(f"The firmware tests need: apt-get install {PACKAGES}", pytrace=False)


@pytest.fixture(scope="session")
def sketch(tools, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sketch")
    for name in CORE_FILES.split():
        build("avr-gcc", *UNO, *(CPP if name.endswith(".cpp") else []), "-c", CORE / name, "-o", folder / f"{name}.o")
    build("avr-gcc", *UNO, *CPP, "-Wall", "-Wextra", "-Werror", "-c", SKETCH, "-o", folder / "sketch.o")
    build("avr-gcc", *UNO, "-Wl,--gc-sections", *folder.glob("*.o"), "-lm", "-o", folder / "sketch.elf")
    return folder / "sketch.elf"


@pytest.fixture(scope="session")
def board(tools, tmp_path_factory):
    program = tmp_path_factory.mktemp("board") / "board"
    build("gcc", "-O2", f"-I{SIMAVR}", Path(__file__).with_name("board.c"), "-lsimavr", "-lelf", "-o", program)
    return program
