#!/usr/bin/env bash
# Tests the exact-cover engine, the library, the command and the Rust in the docs. Needs cargo and bash, and
# installs GNU parallel.
set -euo pipefail
cd "$(dirname "$0")/.."

# With the same packages, each call has the same features, and so shares what is compiled.
run_tests() {
    cargo test --locked -p sudoku-dlx -p dlx-cover -p sudoku-dlx-docs "$@"
}

# Unit tests compile each library again. Unoptimised, that is quick, and it is what a user's debug
# build runs, with its much larger stack frames.
run_tests --lib --config profile.dev.opt-level=0
run_tests --bins --test '*'
run_tests --doc

if ! parallel --version 2>/dev/null | grep -c GNU >/dev/null; then
    if [[ $EUID != 0 || ! -f /etc/debian_version ]]; then
        echo "FAILED: install GNU parallel, and run this again" >&2
        exit 1
    fi
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends parallel >/dev/null
fi
run_tests --test cli -- --ignored gnu_parallel

# Then the binary as a user meets it, judged by shell code that shares nothing with the engines. With
# the examples, cargo picks the features that the tests had, and so has nothing to compile.
cargo build --locked --quiet --bins --examples
sudoku="${CARGO_TARGET_DIR:-target}/debug/sudoku"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# solves PUZZLE SOLUTION: the solution keeps the givens, and no house repeats a digit.
solves() {
    [[ $2 =~ ^[1-9]{81}$ && ${#1} == 81 && $2 =~ ^$1$ ]] || return 1
    local cell house bit seen=()
    for ((cell = 0; cell < 81; cell++)); do
        bit=$((1 << ${2:cell:1}))
        for house in $((cell / 9)) $((9 + cell % 9)) $((18 + cell / 27 * 3 + cell % 9 / 3)); do
            ((${seen[house]:-0} & bit)) && return 1
            seen[house]=$((${seen[house]:-0} | bit))
        done
    done
}

# refuses CODE INPUT ARGUMENT...: the run ends with this exit code, and says why.
refuses() {
    local code=0 message
    message=$(echo "$2" | "$sudoku" "${@:3}" 2>&1 >/dev/null) || code=$?
    [[ $code == "$1" && -n $message ]] || fail "sudoku ${*:3} gave exit code $code, not $1 with a message"
}

[[ $("$sudoku" create) != "$("$sudoku" create)" ]] || fail "two calls of create gave one puzzle"
echo "ok: two calls of create differ"

puzzles=$("$sudoku" create --count 100 --size 9)
solutions=$("$sudoku" solve <<<"$puzzles")
checked=0
while read -r puzzle <&3 && read -r solution <&4; do
    holes=${puzzle//[1-9]/}
    ((${#holes} >= 40)) || fail "$puzzle has under 40 holes"
    solves "$puzzle" "$solution" || fail "$solution does not solve $puzzle"
    solves "${puzzle//?/.}" "${solution:1}${solution:0:1}" && fail "the checker passed a wrong grid"
    checked=$((checked + 1))
done 3<<<"$puzzles" 4<<<"$solutions"
((checked == 100)) || fail "$checked puzzles were solved, not 100"
echo "ok: 100 created puzzles are solved and verified"

refuses 2 "" frobnicate
refuses 2 "" create --size 7
refuses 2 "" create --count many
refuses 3 "" create --clues 16
refuses 2 "12345" solve
refuses 1 "11$(printf '.%.0s' {1..79})" solve
echo "ok: wrong arguments and invalid puzzles are refused"
