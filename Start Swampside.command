#!/bin/sh
# macOS: double-click this file. It sets Swampside up the first time, starts it, and opens the browser.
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

is_mac=$([ "$(uname)" = Darwin ] && echo yes)
if [ "$is_mac" ]; then
  PATH="$PATH:/Library/Frameworks/Python.framework/Versions/Current/bin:/opt/homebrew/bin:/usr/local/bin"
fi

for name in python3.14 python3.13 python3.12 python3.11 python3; do
  python=$(command -v "$name") || continue
  # Apple's own is too old, and running it would offer to install the developer tools.
  [ "$is_mac" ] && [ "$python" = /usr/bin/python3 ] && continue
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    "$python" scripts/run.py serve --open "$@" || stop
    exit 0
  fi
done

echo "Swampside needs Python 3.11 or newer, which is free. Install it from python.org, then double-click this file again."
[ "$is_mac" ] && open https://www.python.org/downloads/
stop
