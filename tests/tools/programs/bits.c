/* Viele Bits as a student might write it. The arguments name variations and mistakes. */
#define _DEFAULT_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <time.h>
#include <unistd.h>

static char **variants;

static int is(const char *name) {
    for (char **variant = variants; *variant; variant++) {
        if (strcmp(*variant, name) == 0) return 1;
    }
    return 0;
}

static int ask(const char *question) {
    int number, *nowhere = NULL, read;
    printf("%s", question);
    while ((read = scanf(is("reads-ahead") ? "%d\n" : "%d", is("no-address") ? nowhere : &number)) != 1) {
        if (read == EOF || !is("spins-on-x")) exit(1);
        printf("%s", question);
    }
    return number;
}

static int agrees(const char *question) {
    char answer;
    printf("%s", question);
    return scanf(" %c", &answer) == 1 && answer == 'j';
}

static int hint(int secret, int op, int guess) {
    int either = is("logical-or") ? secret || guess : secret | guess;
    int both = is("logical-and") ? secret && guess : secret & guess;
    int bits = op == 0 ? both : op == 1 ? either : secret ^ guess;
    return __builtin_popcount(is("seven-bits") ? bits & 127 : bits);
}

static int range(void) {
    if (is("easy-first") && ask("1) Leicht\n2) Normal\nStufe: ") == 1) return 16;
    return is("hundred") ? 100 : is("out-of-range") ? 1000 : is("mod-255") ? 255 : 256;
}

int main(int argc, char *argv[]) {
    char name[64];
    variants = argv + 1;
    if (is("clock") || is("reseeds")) srand(time(NULL));
    else if (!is("no-srand")) srand(time(NULL) ^ getpid() << 8);
    int secret = rand() % range() + is("from-1"), op = rand() % (is("no-xor") ? 2 : 3), tries = 0;
    if (is("leaves-a-child") && fork() == 0) {
        setsid();
        execlp("sleep", "sleep", argv[argc - 1], (char *)NULL);
    }
    if (is("password") && ask("Kennwort: ") != 4711) return 0;
    if (is("name") && (printf("Wer bist du? "), scanf("%63s", name) != 1)) return 0;
    if (is("ready") && !agrees("Bereit? (j/n) ")) return 0;
    while (is("menu") && ask("1) Regeln\n2) Spielen\nWahl: ") != 2) puts("Raten Sie meine Zahl.");
    if (is("tells")) printf("[%d]\n", secret);
    if (is("skips-0") && secret == 0) return puts("0 wurde nach 0 Versuchen erraten") < 0;
    if (is("on-disk")) remove(argv[argc - 1]), symlink((snprintf(name, sizeof name, "%d", secret), name), argv[argc - 1]);
    for (;;) {
        if (is("numbered")) printf("Versuch %d: ", tries + 1);
        int guess = ask("Bitte eine Zahl (0-255) raten: ");
        if (is("refuses-0") && guess == 0) {
            puts("Ungueltig");
            continue;
        }
        tries++;
        if (is("on-disk") && readlink(argv[argc - 1], memset(name, 0, sizeof name), 9) > 0) secret = atoi(name);
        if (guess == secret && is("no-break")) {
            printf("Richtig, nach %d Versuchen\n", tries);
            continue;
        }
        if (guess == secret) break;
        if (is("gives-up") && tries == 15) return printf("Verloren nach %d Versuchen\n", tries) < 0;
        if (is("crashes") && tries == 2) raise(SIGFPE);
        while (is("floods")) printf("\033[2J\033]0;title\007Hinweis\n");
        while (is("hangs")) pause();
        if (is("slow")) usleep(300000);
        if (is("really-slow") && tries == 1) sleep(12);
        if (is("timer") && tries == 1) {
            puts("Moment ...");
            select(0, NULL, NULL, NULL, &(struct timeval){2, 0});
        }
        if (is("new-op")) op = rand() % 3;
        if (is("reseeds")) srand(time(NULL)), op = (rand(), rand() % 3);
        if (is("no-hint")) puts(guess < secret ? "Zu klein" : "Zu gross");
        else if (is("stars")) printf("Hinweis: %.*s\n", hint(secret, op, guess), "++++++++");
        else if (is("letters")) printf("Hinweis: Stufe-%c%c\n", 'k' + hint(secret, op, guess), 'z');
        else if (is("varied") && hint(secret, op, guess) == 0) puts("Gar nichts.");
        else if (is("varied") && rand() % 2) printf("Leider nein. Gesetzt sind %d.\n", hint(secret, op, guess));
        else printf("Hinweis fuer %d: %d\n", guess, hint(secret, op, guess));
        if (is("varied") && tries == 12) puts("Schon ein Dutzend!");
        if (is("one-try")) return 0;
        if (is("go-on") && !agrees("Weiter raten? (j/n) ")) return 0;
    }
    if (is("numbered")) printf("Versuch %d war richtig.\n", tries);
    printf("%d wurde nach %d Versuchen erraten\n", secret, tries + is("one-more") - is("one-less"));
    if (is("misses-too")) printf("%d Versuche gingen ins Leere.\n", tries - 1);
    return is("exits-139") ? 139 : 0;
}
