/* Names a number that contradicts no hint. The argument names a variation or a mistake. */
#include <stdio.h>
#include <string.h>

int main(int argc, char *argv[]) {
    const char *mistake = argc > 1 ? argv[1] : "";
    int fits[256][3], guess, hint, lines = 0;
    for (int at = 0; at < 768; at++) fits[at / 3][at % 3] = 1;
    int count = 1000;
    if (strcmp(mistake, "asks-how-many") == 0 && (printf("Wie viele Hinweise? "), scanf("%d", &count) != 1)) return 1;
    const char *prompt = strcmp(mistake, "prompts") == 0 ? "Versuch (0-255) und Hinweis: " : "";
    while (lines < count && (fputs(prompt, stdout), scanf("%d %d", &guess, &hint) == 2)) {
        if (++lines == 5 && strcmp(mistake, "forgets-the-fifth") == 0) continue;
        for (int number = 0; number < 256; number++) {
            int bits[3] = { number & guess, number | guess, number ^ guess }, now[3];
            for (int op = 0; op < 3; op++) now[op] = number != guess && __builtin_popcount(bits[op]) == hint;
            int any = strcmp(mistake, "mixes") == 0 && (now[0] || now[1] || now[2]);
            for (int op = 0; op < 3; op++) fits[number][op] &= now[op] || any;
        }
    }
    fprintf(stderr, "read %d lines\n", lines);
    for (int at = 767; at >= 0; at--) {
        if (fits[at / 3][at % 3]) return printf("Nach %d Hinweisen passt: %d", lines, at / 3) < 0;
    }
    return 1;
}
