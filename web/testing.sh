#!/usr/bin/env bash
# Builds the npm package and the site into dist/, and tests both. Needs cargo and Node.
set -euo pipefail
cd "$(dirname "$0")"

first_of() {
    command -v "$@" | head -n 1 || true
}

find_browsers() {
    CHROMIUM=${CHROMIUM:-$(first_of chromium chromium-browser google-chrome)}
    FIREFOX=${FIREFOX:-$(first_of firefox-esr firefox /Applications/Firefox.app/Contents/MacOS/firefox)}
}

npm ci

find_browsers
missing=()
[[ -n $CHROMIUM ]] || missing+=(chromium)
[[ -n $FIREFOX ]] || missing+=(firefox-esr)
if ((${#missing[@]})) && [[ $EUID == 0 && -f /etc/debian_version ]]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" fonts-liberation >/dev/null
    find_browsers
fi
if [[ -z $FIREFOX ]]; then
    echo "error: the tests need Firefox; install it, or name it in FIREFOX" >&2
    exit 1
fi
[[ -n $CHROMIUM ]] || npx playwright install chromium

npm run build

# The package and the saves are compared with the command's.
(cd .. && cargo build --locked --quiet --bins --examples)
SUDOKU=$(cd .. && cd "${CARGO_TARGET_DIR:-target}" && pwd)/debug/sudoku

CHROMIUM=$CHROMIUM FIREFOX=$FIREFOX SUDOKU=$SUDOKU npm test
