#!/bin/sh
# macOS and Linux: double-click this file. It sets Swampside up the first time, starts it, and opens the browser.
cd "$(dirname "$0")" || exit 1

stop() {
  echo "Press Return to close this window."
  read -r _
  exit 1
}

if [ ! -f scripts/run.py ]; then
  echo "This file works only inside Swampside's folder. Put it back, and make an alias of it instead."
  stop
fi

cache="${XDG_CACHE_HOME:-$HOME/.cache}/swampside"
is_mac=$([ "$(uname)" = Darwin ] && echo yes)
if [ "$is_mac" ]; then
  cache="$HOME/Library/Caches/swampside"
  PATH="$PATH:/Library/Frameworks/Python.framework/Versions/Current/bin:/opt/homebrew/bin:/usr/local/bin"
fi

# These are the versions that Swampside is tested on.
for name in python3.14 python3.13 python3.12 python3.11 python3; do
  python=$(command -v "$name") || continue
  # Apple's own is too old, and running it would offer to install the developer tools.
  [ "$is_mac" ] && [ "$python" = /usr/bin/python3 ] && continue
  if "$python" -c 'import sys, ensurepip; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null; then
    "$python" scripts/run.py serve --open "$@" || stop
    exit 0
  fi
done

if [ ! -x "$cache/uv/uv" ]; then
  printf 'Swampside needs Python, which is free. Fetch it now, for Swampside alone? [Y/n] '
  read -r answer
  case "$answer" in [Nn]*)
    echo "Install Python 3.14 from python.org, then double-click this file again."
    stop
  esac
  # uv fetches Python. Its installer, told where to put it, changes nothing else on this computer.
  version=$(sed -n 's/^uv==//p' constraints.txt)
  curl -LsSf "https://astral.sh/uv/$version/install.sh" | UV_UNMANAGED_INSTALL="$cache/uv" sh
fi
if [ ! -x "$cache/uv/uv" ]; then
  echo "Python could not be fetched. Check the internet connection, then double-click this file again."
  stop
fi
"$cache/uv/uv" run --no-project --managed-python --python 3.14 scripts/run.py serve --open "$@" || stop
