/* Viele Bits as a student might write it. The argument names a variation or a mistake. */
#define _DEFAULT_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char *variant = "";
static int is(const char *name) { return strcmp(variant, name) == 0; }

int main(int argc, char *argv[]) {
    if (argc > 1) variant = argv[1];
    if (is("clock") || is("reseeds")) srand(time(NULL));
    else if (!is("no-srand")) srand(time(NULL) ^ getpid() << 8);
    int secret = rand() % (is("out-of-range") ? 300 : 256), op = rand() % (is("no-xor") ? 2 : 3);
    int guess, tries = 0;
    if (is("five-tries") && argc > 2) secret = atoi(argv[2]), op = 1;
    if (is("leaves-a-child") && fork() == 0) {
        setsid();
        execlp("sleep", "sleep", argv[2], (char *)NULL);
    }
    for (;;) {
        printf("Bitte eine Zahl (0-255) raten: ");
        if (scanf("%d", &guess) != 1) return 1;
        tries++;
        if (guess == secret || (is("five-tries") && tries == 5)) break;
        if (is("crashes") && tries == 2) raise(SIGSEGV);
        while (is("computes")) {}
        while (is("floods")) printf("\033[2J\033]0;title\007Hinweis\n");
        while (is("sleeps")) pause();
        if (is("new-op")) op = rand() % 3;
        if (is("reseeds")) srand(time(NULL)), op = (rand(), rand() % 3);
        int bits = op == 0 ? secret & guess : op == 2 ? secret ^ guess : is("logical-or") ? secret || guess : secret | guess;
        int ones = 0;
        for (int bit = 0; bit < (is("seven-bits") ? 7 : 8); bit++) ones += bits >> bit & 1;
        if (is("no-hint")) puts("Falsch");
        else printf("Hinweis fuer %d: %d\n", guess, ones);
    }
    printf("%d wurde nach %d Versuchen erraten\n", guess, tries - is("off-by-one"));
    return 0;
}
