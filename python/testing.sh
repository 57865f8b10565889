#!/usr/bin/env bash
# Builds the wheel into dist/, and tests it in a fresh environment. Needs Python and cargo.
set -euo pipefail
cd "$(dirname "$0")"
package=$PWD
root=$(dirname "$package")

# Builds share one folder, so that each compiles only what the last did not.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}
export PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_QUIET=1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The same path each time, since PyO3 is compiled again for a Python that has moved.
python3 -m venv --clear "$CARGO_TARGET_DIR/venv"
source "$CARGO_TARGET_DIR/venv/bin/activate"
pip install --no-compile -r requirements-test.txt

# The wheel is made from the source distribution, which shows that to be whole.
rm -rf dist
# With the fixed date that its files would have, cargo could take an older build for theirs.
SOURCE_DATE_EPOCH=$(date +%s) maturin sdist --out dist
pip wheel --no-build-isolation --no-deps --wheel-dir dist dist/*.tar.gz
pip install dist/*.whl

# The package is compared with the command. From elsewhere, `import` finds the wheel and not the source.
(cd "$root" && cargo build --locked --quiet --bins --examples)
cd "$scratch"
SUDOKU=$CARGO_TARGET_DIR/debug/sudoku pytest -q "$package/tests"

# Unoptimised, since only the installing is in question.
pip install --no-build-isolation --no-deps --target from-git \
    --config-settings build-args=--profile=tool "git+file://$root#subdirectory=python"
cd from-git
python -c '
import os, sudoku_dlx as sd
assert sd.__file__.startswith(os.getcwd())
bank = sd.create(10)
assert (sd.solve(bank.puzzles).solutions == bank.solutions).all()'
echo "ok: pip installs from a git URL"
