/* A starter for the exam `pruefung bits`. Only next_guess needs your work.
 *
 * Usage: cc -o client client.c && ./client [HOST [PORT]]
 * With your token in the environment variable SPIELD_TOKEN, the attempt is recorded.
 */
#define _POSIX_C_SOURCE 200809L
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MOST_GUESSES = 10 };

struct turn { int guess, hint; };

/* Chooses a number from 0 to 255, given this game's turns so far. */
static int next_guess(const struct turn history[], int turns) {
    (void)history;
    return turns; /* 0, 1, 2, ...: far too slow */
}

static int connect_to(const char *host, const char *port) {
    struct addrinfo wanted = { .ai_socktype = SOCK_STREAM }, *addresses;
    int server = -1;
    if (getaddrinfo(host, port, &wanted, &addresses) != 0) return -1;
    for (struct addrinfo *a = addresses; a && server < 0; a = a->ai_next) {
        server = socket(a->ai_family, a->ai_socktype, a->ai_protocol);
        if (server >= 0 && connect(server, a->ai_addr, a->ai_addrlen) != 0) {
            close(server);
            server = -1;
        }
    }
    freeaddrinfo(addresses);
    return server;
}

static int starts_with(const char *line, const char *start) {
    return strncmp(line, start, strlen(start)) == 0;
}

int main(int argc, char *argv[]) {
    const char *host = argc > 1 ? argv[1] : "localhost", *port = argc > 2 ? argv[2] : "2323";
    const char *token = getenv("SPIELD_TOKEN");
    int server = connect_to(host, port);
    FILE *input = server < 0 ? NULL : fdopen(server, "r");
    if (!input) {
        fprintf(stderr, "cannot connect to %s, port %s\n", host, port);
        return 1;
    }

    /* With zeilen=ja, prompts end in a line break too, as fgets needs. */
    dprintf(server, "menue sprache=de zeilen=ja\n");
    struct turn history[MOST_GUESSES], turn;
    int turns = 0, started = 0, passed = 0;
    char line[1024] = "";
    while (fgets(line, sizeof line, input)) {
        line[strcspn(line, "\r\n")] = '\0';
        if (strcmp(line, "Auswahl? ") == 0) {
            if (started) break;
            if (token && *token) dprintf(server, "pruefung bits token=%s\n", token);
            else dprintf(server, "pruefung bits\n");
            started = 1;
        } else if (starts_with(line, "Spiel ")) {
            turns = 0;
        } else if (starts_with(line, "Bitte eine Zahl")) {
            dprintf(server, "%d\n", next_guess(history, turns));
        } else if (sscanf(line, "Hinweis fuer %d: %d", &turn.guess, &turn.hint) == 2) {
            if (turns < MOST_GUESSES) history[turns++] = turn;
        } else if (started && !strstr(line, "Versuchen erraten")) {
            passed = passed || starts_with(line, "Bestanden: ");
            puts(line);
        }
    }
    if (!started) puts(line); /* why the server would not have us */
    fclose(input);
    return passed ? 0 : 1;
}
