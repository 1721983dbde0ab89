#!/usr/bin/env python3
"""A starter for the exam `pruefung bits`. Only `next_guess` needs your work.

Usage: python3 client.py [HOST [PORT]]
With your token in the environment variable SPIELD_TOKEN, the attempt is recorded.
"""

import os
import socket
import sys


def next_guess(history: list[tuple[int, int]]) -> int:
    """Chooses a number from 0 to 255, given this game's (guess, hint) pairs."""
    return len(history)  # 0, 1, 2, ...: far too slow


def take_exam(host: str, port: int, token: str) -> bool:
    with socket.create_connection((host, port)) as connection:

        def send(line: str) -> None:
            connection.sendall(f"{line}\n".encode())

        # With zeilen=ja, prompts end in a line break too.
        send("menue sprache=de zeilen=ja")
        history: list[tuple[int, int]] = []
        started = passed = False
        line = ""
        for received in connection.makefile(encoding="utf-8"):
            line = received.strip()
            if line == "Auswahl?":
                if started:
                    break
                send(f"pruefung bits token={token}" if token else "pruefung bits")
                started = True
            elif line.startswith("Spiel "):
                history = []
            elif line.startswith("Bitte eine Zahl"):
                send(str(next_guess(history)))
            elif line.startswith("Hinweis fuer "):
                guess, hint = line.removeprefix("Hinweis fuer ").split(":")
                history.append((int(guess), int(hint)))
            elif started and not line.endswith(" erraten"):
                passed = passed or line.startswith("Bestanden: ")
                print(line)
        if not started:
            print(line)  # why the server would not have us
        return passed


if __name__ == "__main__":
    host = sys.argv[1] if len(sys.argv) > 1 else "localhost"
    port = int(sys.argv[2]) if len(sys.argv) > 2 else 2323
    try:
        sys.exit(0 if take_exam(host, port, os.environ.get("SPIELD_TOKEN", "")) else 1)
    except OSError as error:
        sys.exit(f"{host}, port {port}: {error}")
