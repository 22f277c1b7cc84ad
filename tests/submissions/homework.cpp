// The homework, done right. It seeds from the clock, and loops at the end of its input.
#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>

using namespace std;

int ask(const char *prompt) {
    int number = 1;
    cout << prompt;
    cin >> number;
    return number;
}

string pad(int number, size_t length) {
    string digits = to_string(number);
    return string(length - min(length, digits.size()), '0') + digits;
}

int main() {
    srand(time(nullptr));
    int length;
    do length = ask("Enter number of digits in code (3, 4 or 5): ");
    while (length != 0 && (length < 3 || length > 5));
    string code;
    while ((int)code.size() < length) {
        char digit = '0' + rand() % 10;
        if (code.find(digit) == string::npos) code += digit;
    }
    if (length == 0) {
        int number = ask("Enter code: ");
        length = ask("Enter number of digits in code: ");
        code = pad(number, length);
    }
    cout << "Number to guess: " << code << endl;
    for (string guess; (guess = pad(ask("Enter guess: "), length)) != code;) {
        int bulls = 0, cows = 0, repeats = 0;
        for (size_t place = 0; place < guess.size(); place++) {
            size_t found = code.find(guess[place]);
            bulls += found == place;
            cows += found != place && found != string::npos;
            repeats += guess.find(guess[place]) != place;
        }
        if ((int)guess.size() > length) cout << "You can only enter " << length << " digits.\n";
        else if (repeats) cout << "Each number must be different.\n";
        else cout << bulls << " bulls\n" << cows << " cows\n";
    }
    cout << length << " bulls - " << code << " is Correct!" << endl;
}
