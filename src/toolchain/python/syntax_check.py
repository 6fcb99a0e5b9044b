"""Fails if Python refuses the mutant but takes the original, which a newer Python may have written."""

import sys


def refusal(path: str) -> str:
    with open(path, "rb") as file:
        try:
            compile(file.read(), path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            return str(getattr(error, "msg", error))
    return ""


mutant, original = sys.argv[1:]
message = refusal(mutant)
sys.exit(message if message and not refusal(original) else 0)
