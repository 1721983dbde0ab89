#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
    int secret, operation, guess, tries = 0;
    srand(getpid());
    secret = rand() % 256;
    operation = rand() % 3;
    for (;;) {
        int bits;
        printf("Bitte eine Zahl (0-255) raten: ");
        if (scanf("%d", &guess) != 1) return 0;
        tries++;
        if (guess == secret) break;
        bits = operation == 0 ? secret & guess : operation == 1 ? secret | guess : secret ^ guess;
        printf("Hinweis fuer %d: %d\n", guess, __builtin_popcount(bits));
    }
    printf("%d wurde nach %d Versuchen erraten\n", secret, tries);
    return 0;
}
