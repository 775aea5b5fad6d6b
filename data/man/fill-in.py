#!/usr/bin/env python3
"""Prints a man page, with the commands and options that the program itself lists.

Usage: fill-in.py TEMPLATE PROGRAM VERSION DATADIR
"""
import os
import re
import subprocess
import sys
import time
from pathlib import Path

OPTION = re.compile(r"^  ((?:-., )?--[a-z-]+)(?:=(\S+))? +(.+)$", re.MULTILINE)
COMMAND = re.compile(r"^  ([a-z-]+) +(.+)$", re.MULTILINE)


def help_of(*words: str) -> str:
    in_english = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "C"}
    return subprocess.check_output([*words, "--help"], env=in_english, encoding="utf-8")


def roff(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("…", "...")
    return "".join(c if c.isascii() else rf"\[u{ord(c):04X}]" for c in text)


def options(listing: str) -> list[str]:
    lines: list[str] = []
    for flags, value, meaning in OPTION.findall(listing):
        if "--help" not in flags:
            argument = rf" \fI{roff(value)}\fR" if value else ""
            lines += [".TP", rf"\fB{roff(flags)}\fR{argument}", rf"\&{roff(meaning)}."]
    return lines


def commands(program: str) -> list[str]:
    lines: list[str] = []
    for name, summary in COMMAND.findall(help_of(program)):
        listing = help_of(program, name)
        files = listing.partition("[OPTION…] ")[2].splitlines()[0]
        lines += [f".SS {roff(name)} {roff(files)}", f"{roff(summary)}.", *options(listing)]
    return lines


def main(template: str, program: str, version: str, datadir: str) -> None:
    written = float(os.environ.get("SOURCE_DATE_EPOCH", Path(template).stat().st_mtime))
    blanks = {
        "@DATE@": time.strftime("%Y-%m-%d", time.gmtime(written)),
        "@VERSION@": version,
        "@DATADIR@": roff(datadir),
        "@OPTIONS@": "\n".join(options(help_of(program))),
        "@COMMANDS@": "\n".join(commands(program)),
    }
    page = Path(template).read_text(encoding="utf-8")
    print(re.sub("@[A-Z]+@", lambda blank: blanks[blank[0]], page), end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
