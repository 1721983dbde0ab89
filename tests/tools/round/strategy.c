#include <stdio.h>
#include <string.h>

int main(void) {
    /* Case i has the secret i / 3 and the operation i % 3. */
    char ruled_out[768], line[256];
    int guess, hint, i;
    while (fgets(line, sizeof line, stdin)) {
        if (strncmp(line, "Spiel ", 6) == 0) {
            memset(ruled_out, 0, sizeof ruled_out);
        } else if (sscanf(line, "Hinweis fuer %d: %d", &guess, &hint) == 2) {
            for (i = 0; i < 768; i++) {
                int secret = i / 3;
                int bits = i % 3 == 0 ? secret & guess : i % 3 == 1 ? secret | guess : secret ^ guess;
                ruled_out[i] |= secret == guess || __builtin_popcount(bits) != hint;
            }
        } else if (strncmp(line, "Bitte eine Zahl", 15) == 0) {
            for (i = 0; ruled_out[i]; i++) {}
            printf("%d\n", i / 3);
        }
    }
    return 0;
}
