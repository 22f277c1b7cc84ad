/* The homework, done right. The tests make faults and habits by replacing parts of its text. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int n, chosen, tries, refused;
int code[16], guess[16];

int ask(const char *prompt) {
    int number;
    printf("%s", prompt);
    if (scanf("%d", &number) != 1) exit(0);
    return number;
}

void split(int number, int *digits) {
    for (int i = n - 1; i >= 0; i--, number /= 10) digits[i] = number % 10;
}

int repeats(const int *digits) {
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++)
            if (digits[i] == digits[j]) return 1;
    return 0;
}

void show(void) {
    for (int i = 0; i < n; i++) printf("%d", code[i]);
}

int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

void draw(void) {
    unsigned seed;
    FILE *source = fopen("/dev/urandom", "rb");
    if (fread(&seed, sizeof seed, 1, source) == 1) srand(seed);
    do {
        for (int i = 0; i < n; i++) code[i] = rand() % 10;
    } while (repeats(code));
    /* drawn */
}

void play(void) {
    int limit = 1, bulls = 0, cows = 0;
    for (int i = 0; i < n; i++) limit *= 10;
    for (;;) {
        int typed = ask("Enter guess: ");
        /* typed */
        split(typed, guess);
        if (typed >= limit) {
            printf("You can only enter %d digits.\n", n);
            refused = 1; continue;
        }
        if (repeats(guess)) {
            printf("Each number must be different.\n");
            refused = 2; continue;
        }
        tries++;
        bulls = 0; cows = 0;
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++) {
                if (guess[i] != code[j]) continue;
                if (i == j) bulls++;
                else cows++;
            }
        /* counted */
        if (bulls == n) {
            printf("%d bulls - ", n); show(); printf(" is Correct!\n");
            return;
        }
        printf("%d bulls\n%d cows\n", bulls, cows);
        refused = 0;
    }
}

int main(void) {
    /* begin */
    do n = ask("Enter number of digits in code (3, 4 or 5): ");
    while (n != 0 && (n < 3 || n > 5));
    chosen = n == 0;
    if (chosen) {
        int number = ask("Enter code: ");
        n = ask("Enter number of digits in code: ");
        split(number, code);
    } else {
        draw();
    }
    printf("Number to guess: "); show(); printf("\n");
    /* shown */
    play();
    /* end */
    return 0;
}
