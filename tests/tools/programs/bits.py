"""Viele Bits in other words than the sheet's. The argument names the wording."""

import random
import select
import sys

WORDINGS = {
    "counter": "Versuch {tries}: \033[31m{guess}\033[0m ist falsch, {ones} von 8 Bits",
    "praise": "Richtige Bits: {ones}",
    "binary": "{guess} = {guess:08b}\nones:\t{ones}",
}


def ask(prompt):
    if sys.argv[1] == "binary":
        print(prompt, end="", flush=True)
        select.select([sys.stdin], [], [])
        return input()
    return input(prompt)


print("*** Viele Bits 2.0 ***")
ask("Drücken Sie Enter")
while True:
    secret = random.randrange(256)
    combine = random.choice([int.__and__, int.__or__, int.__xor__])
    tries = 1
    while (guess := int(ask(f"{tries}. Zahl zwischen 0 und 255? "))) != secret:
        ones = combine(secret, guess).bit_count()
        print(WORDINGS[sys.argv[1]].format(tries=tries, guess=guess, ones=ones))
        tries += 1
    print(f"Gewonnen! Die {secret} war es. Versuche: {tries}")
    if ask("Nochmal? (j/n) ") != "j":
        break
