#include <stdio.h>

int main(void) {
    /* Case i has the secret i / 3 and the operation i % 3. */
    char ruled_out[768] = {0};
    int guess, hint, i;
    while (scanf("%d %d", &guess, &hint) == 2) {
        for (i = 0; i < 768; i++) {
            int secret = i / 3;
            int bits = i % 3 == 0 ? secret & guess : i % 3 == 1 ? secret | guess : secret ^ guess;
            ruled_out[i] |= secret == guess || __builtin_popcount(bits) != hint;
        }
    }
    for (i = 0; ruled_out[i]; i++) {}
    printf("%d\n", i / 3);
    return 0;
}
