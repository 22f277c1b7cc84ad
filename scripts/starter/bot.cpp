// A starter bot for Bullpen. It plays badly until you rewrite next_guess.
//
//   g++ -std=c++17 -O2 bot.cpp -o bot   builds it. With MinGW on Windows, add -lws2_32
//   ./bot HOST PORT                     plays one game by itself
//   ./bot HOST PORT join ROOM NAME      plays in a room until you press Ctrl-C
//   ./bot HOST PORT join ROOM NAME 17   shows your game in round 17
//   ./bot HOST PORT login TOKEN         plays one attempt at an assignment

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <deque>
#include <fstream>
#include <iostream>
#include <map>
#include <random>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

using std::string;
using std::vector;

struct Clue {
    string guess;
    int bulls, cows;
};

string random_code(int digits);

// Returns a guess, such as "0427". Each clue is an earlier guess, its bulls and its cows.
string next_guess(int digits, const vector<Clue>& clues) {
    return random_code(digits);
}

// Only for Sudoku. The grid is 81 characters, row by row. Replace each '.' with its digit.
string solve_sudoku(string grid) {
    std::replace(grid.begin(), grid.end(), '.', '1');
    return grid;
}

// You need not change anything below this line.

#ifdef _WIN32
#include <ws2tcpip.h>
#pragma comment(lib, "ws2_32")
SOCKET server;
#else
#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>
#define closesocket close
int server;
#endif

string random_code(int digits) {
    static std::mt19937 generator{std::random_device{}()};
    string all = "0123456789";
    std::shuffle(all.begin(), all.end(), generator);
    return all.substr(0, digits);
}

// A line such as "OK scored bulls=1 cows=2 -- prose", and any rows of HISTORY before it.
struct Message {
    string status, word, prose;
    std::map<string, string> fields;
    vector<Clue> clues;

    bool is(const vector<string>& words) const { return std::count(words.begin(), words.end(), word); }
    bool has(const string& key) const { return fields.count(key); }
    string get(const string& key) const { return has(key) ? fields.at(key) : ""; }
    int number(const string& key) const { return std::stoi(get(key)); }
};

// This is thrown when the connection drops or cannot be made.
struct Dropped {};

string received;
std::deque<Message> events;

void say(const string& line) { std::cout << line << std::endl; }

void show(const Clue& clue) {
    std::cout << clue.guess << ": bulls " << clue.bulls << ", cows " << clue.cows << std::endl;
}

[[noreturn]] void stop(const string& why) {
    std::cerr << why << std::endl;
    std::exit(1);
}

void connect_to(const string& host, const string& port) {
    addrinfo wanted{}, *found = nullptr;
    wanted.ai_socktype = SOCK_STREAM;
    if (getaddrinfo(host.c_str(), port.c_str(), &wanted, &found) != 0) throw Dropped{};
    bool is_connected = false;
    for (addrinfo* address = found; address && !is_connected; address = address->ai_next) {
        server = socket(address->ai_family, SOCK_STREAM, 0);
        is_connected = connect(server, address->ai_addr, (int)address->ai_addrlen) == 0;
        if (!is_connected) closesocket(server);
    }
    freeaddrinfo(found);
    if (!is_connected) throw Dropped{};
    received.clear();
    events.clear();
}

// A line may arrive in pieces, and several lines may arrive together.
string read_line() {
    while (received.find('\n') == string::npos) {
        char bytes[4096];
        auto size = recv(server, bytes, sizeof bytes, 0);
        if (size <= 0) {
            closesocket(server);
            throw Dropped{};
        }
        received.append(bytes, size);
    }
    string line = received.substr(0, received.find_first_of("\r\n"));
    received.erase(0, received.find('\n') + 1);
    return line;
}

Message read_message() {
    Message message;
    string line, word;
    while ((line = read_line())[0] == '|') {
        std::istringstream row(line);
        Clue clue;
        if (row >> word >> word >> clue.guess >> clue.bulls >> clue.cows) message.clues.push_back(clue);
    }
    std::istringstream words(line);
    words >> message.status >> message.word;
    while (words >> word && word != "--") {
        message.fields[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
    }
    std::getline(words >> std::ws, message.prose);
    if (message.is({"kicked", "closed"}) || message.get("reason") == "replaced") stop(message.prose);
    return message;
}

// Sends a command and returns its reply. Events that come first are kept for later.
Message ask(string command) {
    std::replace(command.begin(), command.end(), '\n', ' ');
    command += '\n';
    send(server, command.data(), (int)command.size(), 0);
    Message message;
    while ((message = read_message()).status == "*") events.push_back(message);
    return message;
}

Message require(const string& command) {
    Message reply = ask(command);
    if (reply.status != "OK") stop("The server refused: " + reply.prose);
    return reply;
}

// Plays a game from wherever it has got to.
void play(const Message& game, const string& label) {
    // With IN, a move that comes too late for its round cannot count in the next.
    string prefix = game.has("round") ? "IN " + game.get("round") + " " : "", move;
    Message reply = ask(prefix + (game.get("game") == "sudoku" ? "SHOW" : "HISTORY"));
    if (reply.is({"board"})) {
        string givens = reply.get("givens"), solved = solve_sudoku(givens);
        for (int cell = 0; cell < 81 && reply.is({"board", "placed"}); cell++) {
            if (givens[cell] != '.') continue;
            move = "PUT " + std::to_string(cell / 9 + 1) + std::to_string(cell % 9 + 1) + solved.at(cell);
            reply = ask(prefix + move);
        }
    } else if (reply.is({"history"})) {
        vector<Clue> clues = reply.clues;
        size_t limit = game.has("limit") ? game.number("limit") : 20;
        while (reply.is({"history", "scored"}) && clues.size() < limit) {
            move = "GUESS " + next_guess(game.number("digits"), clues);
            reply = ask(prefix + move);
            if (!reply.has("bulls")) break;
            clues.push_back({reply.get("guess"), reply.number("bulls"), reply.number("cows")});
            if (label == "Game") show(clues.back());
        }
    }
    if (reply.is({"paused", "no-game", "past-due", "store-failed"})) return say(label + ": " + reply.prose);
    if (reply.status == "ERR") say(label + ": the server refused " + move + ". " + reply.prose);
    if (!reply.is({"won", "lost"})) reply = ask(prefix + "GIVEUP");
    if (reply.has("tries")) say(label + ": " + reply.word + " after " + reply.get("tries") + " tries");
}

// The same key always gets the same seat, so the bot can be run again after a crash.
string key_for(const string& name) {
    string file = "bullpen-" + name + ".key", key;
    if (std::ifstream(file) >> key) return key;
    std::random_device source;
    while (key.size() < 32) key += "0123456789abcdef"[source() % 16];
    if (!(std::ofstream(file) << key)) stop("Cannot write " + file);
    return key;
}

void show_round(const string& round) {
    Message past = require("HISTORY round=" + round);
    for (const Clue& clue : past.clues) show(clue);
    say(past.prose);
}

void play_in_room(const string& room, const string& name, const string& past_round) {
    Message game = require("ONCE " + key_for(name) + " JOIN " + room + " " + name);
    if (!past_round.empty()) return show_round(past_round);
    say((game.is({"joined"}) ? "Joined as " : "Resumed as ") + game.get("name") + ". " + game.prose);
    if (game.get("outcome") == "playing") play(game, "Round " + game.get("round"));
    while (true) {
        if (events.empty()) events.push_back(read_message());
        Message event = events.front();
        events.pop_front();
        if (event.is({"start"})) game = event;
        if (event.is({"start", "continued"}) && game.has("game")) play(game, "Round " + game.get("round"));
        if (event.is({"choose"})) ask("SECRET " + random_code(event.number("digits")));
        if (event.is({"timeout", "match"})) say(event.prose);
    }
}

// Plays one game, or every game that an assignment or a grader deals.
void play_games() {
    Message started;
    while ((started = ask("NEW")).is({"started"})) {
        if (!started.has("dealt")) return play(started, "Game");
        play(started, "Game " + started.get("dealt"));
    }
    say(started.prose);
}

int main(int count, char** arguments) {
#ifdef _WIN32
    WSADATA winsock;
    WSAStartup(MAKEWORD(2, 2), &winsock);
#else
    std::signal(SIGPIPE, SIG_IGN);
#endif
    vector<string> words(arguments + 1, arguments + count);
    if (std::count(words.begin(), words.end(), "--tls")) stop("This bot has no TLS. The tutorial shows a way round that.");
    bool joins = (words.size() == 5 || words.size() == 6) && words[2] == "join";
    bool logs_in = words.size() == 4 && words[2] == "login";
    if (!joins && !logs_in && words.size() != 2) stop("Give HOST PORT, then nothing, join ROOM NAME or login TOKEN.");
    bool has_attempt = false;
    // The first connection must work at once. One that drops is tried again for two minutes.
    for (int retries = 0;; retries--) {
        try {
            connect_to(words[0], words[1]);
            if (!read_message().is({"hello"})) throw Dropped{};
            retries = 120;
            if (joins) {
                play_in_room(words[3], words[4], words.size() == 6 ? words[5] : "");
                return 0;
            }
            if (logs_in) {
                Message welcome = require("LOGIN " + words[3]);
                if (!has_attempt) require("ATTEMPT");
                has_attempt = true;
                if (welcome.has("game")) play(welcome, "Game " + welcome.get("dealt"));
            }
            play_games();
            return 0;
        } catch (const Dropped&) {
            if (retries == 0) stop("Cannot reach Bullpen at " + words[0] + " port " + words[1] + ".");
            if (retries == 120) say("The connection dropped. Trying again.");
            std::this_thread::sleep_for(std::chrono::seconds(1));
        }
    }
}
