/* A starter for Viele Bits. Only next_guess needs your work.
 *
 *   cc -o strategy strategy.c && spiel pruefung bits -- ./strategy
 *
 * Standard output is for guesses alone; print your own notes to stderr.
 */
#include <stdio.h>
#include <string.h>

enum { MOST_GUESSES = 10 };

struct turn { int guess, hint; };

/* Chooses a number from 0 to 255, given this game's turns so far. */
static int next_guess(const struct turn history[], int turns) {
    (void)history;
    return turns; /* 0, 1, 2, ...: far too slow */
}

int main(void) {
    struct turn history[MOST_GUESSES], turn;
    int turns = 0;
    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        if (strncmp(line, "Spiel ", 6) == 0) {
            turns = 0;
        } else if (sscanf(line, "Hinweis fuer %d: %d", &turn.guess, &turn.hint) == 2) {
            if (turns < MOST_GUESSES) history[turns++] = turn;
        } else if (strncmp(line, "Bitte eine Zahl", 15) == 0) {
            printf("%d\n", next_guess(history, turns));
        }
    }
    return 0;
}
