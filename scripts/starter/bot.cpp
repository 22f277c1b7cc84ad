// A starter bot for Bullpen. It plays badly until you rewrite next_guess.
//
//   g++ -std=c++17 -O2 bot.cpp -o bot   builds it. With MinGW on Windows, add -lws2_32
//   ./bot HOST PORT                     plays one game by itself
//   ./bot HOST PORT sudoku [LEVEL]      tries one Sudoku, and shows what is wrong
//   ./bot HOST PORT join ROOM NAME      plays in a room until you press Ctrl-C
//   ./bot HOST PORT join ROOM NAME 17   shows your game in round 17
//   ./bot HOST PORT login TOKEN         plays one attempt at an assignment
//
// Add --keep-going to give up a graded game that goes wrong.

#include <algorithm>
#include <cctype>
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
std::ofstream log_file;  // In a room, every game is written to this file.
bool stops_at_fault;     // In an assignment, a bug must not use up the attempt.

void say(const string& line) { std::cout << line << std::endl; }

// Writes a line to the log. Outside a solo game, it is printed only if show is true.
void note(const string& label, const string& text, bool show) {
    if (show || label == "Game") say(show ? label + ": " + text : text);
    if (log_file.is_open()) log_file << label << ": " << text << std::endl;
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
    if (message.get("cause") == "resumed") stop("Another copy of this bot has taken its seat. Give each copy its own name.");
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
    if (reply.is({"bad-token"})) stop("That token is wrong. Use the latest one that your course gave you.");
    if (reply.status != "OK") stop("The server refused: " + reply.prose);
    return reply;
}

// Plays a game from wherever it has got to. Returns false if a pause has left it unfinished.
bool play(const Message& game, const string& label) {
    // With IN, a move that comes too late for its round cannot count in the next.
    string prefix = game.has("round") ? "IN " + game.get("round") + " " : "", move, answer;
    bool is_sudoku = game.get("game") == "sudoku";
    Message reply = ask(prefix + (is_sudoku ? "SHOW" : "HISTORY"));
    if (reply.is({"board"})) {
        string givens = reply.get("givens"), grid = reply.get("grid");
        note(label, "puzzle   " + givens, false);
        answer = solve_sudoku(givens);
        if (answer.size() != 81) {
            note(label, "solve_sudoku must return a string of 81 digits, not \"" + answer + "\".", true);
            answer = grid;
        }
        note(label, "answer   " + answer, false);
        for (int i = 0; i < 81 && reply.is({"board", "placed"}); i++) {
            if (givens[i] != '.' || answer[i] == grid[i]) continue;
            move = "PUT " + std::to_string(i / 9 + 1) + std::to_string(i % 9 + 1) + answer[i];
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
            note(label, reply.get("guess") + ": bulls " + reply.get("bulls") + ", cows " + reply.get("cows"), false);
        }
    }
    if (reply.is({"paused", "no-game", "past-due", "store-failed"})) {
        note(label, reply.prose, true);
        return reply.is({"no-game"});
    }
    // In a contest, the server names the round and the move before it gives the reason.
    string reason = reply.prose, lead = " was refused. ";
    if (size_t at = reason.rfind(lead); at != string::npos) reason.erase(0, at + lead.size());
    if (reply.status == "ERR") note(label, "the server refused " + move + ". " + reason, true);
    if (reply.is({"board", "placed"})) note(label, "the answer is not the solution.", true);
    if (!reply.is({"won", "lost"})) {
        if (stops_at_fault) stop("Your attempt is still open. Fix the bot, and run it again.");
        reply = ask(prefix + "GIVEUP");
    }
    if (reply.has("solution")) {
        string solution = reply.get("solution"), marks;
        for (int i = 0; i < 81; i++) marks += answer[i] == solution[i] ? ' ' : '^';
        note(label, "solution " + solution, false);
        note(label, "wrong    " + marks, false);
    }
    string after = " after " + reply.get("tries") + (reply.get("tries") == "1" ? " try" : " tries");
    if (reply.has("tries")) note(label, reply.word + (is_sudoku ? "" : after), true);
    return !reply.is({"paused", "store-failed"});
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

void play_in_room(const string& room, const string& name) {
    Message event = require("ONCE " + key_for(name) + " JOIN " + room + " " + name), game = event;
    say((event.is({"joined"}) ? "Joined as " : "Resumed as ") + event.get("name") + ". " + event.prose);
    note("Seat", event.word, false);
    bool is_playing = event.get("outcome") == "playing";
    while (true) {
        string label = event.is({"match"}) ? "Match" : "Round " + event.get("round");
        if (event.is({"start"})) game = event;
        if (event.is({"start", "finish"})) is_playing = event.is({"start"});
        if (is_playing && event.is({"resumed", "start", "continued"})) is_playing = !play(game, label);
        if (event.is({"choose"})) ask("SECRET " + random_code(event.number("digits")));
        if (event.is({"finish"}) && event.has("code")) note(label, "the code was " + event.get("code"), false);
        if (event.is({"timeout", "match"})) {
            say(event.prose);
            note(label, event.prose, false);
        }
        if (events.empty()) events.push_back(read_message());
        event = events.front();
        events.pop_front();
    }
}

// Plays one game, or every game that an assignment or a grader deals.
void play_games(const string& command) {
    Message started;
    while ((started = ask(command)).is({"started"})) {
        play(started, started.has("dealt") ? "Game " + started.get("dealt") : "Game");
        if (!started.has("dealt")) return;
    }
    if (!started.is({"no-attempts"})) stop("The server refused: " + started.prose);
}

// Shows a past round and exits, or else the last run's latest refusal. It needs no server.
void open_log(string room, const string& name, const string& past_round) {
    for (char& letter : room) letter = (char)std::toupper((unsigned char)letter);
    string file = "bullpen-" + name + "-" + room + ".log", line, found, last;
    for (std::ifstream lines(file); std::getline(lines, line);) {
        if (line.find("Round " + past_round + ":") == 0) found += line + "\n";
        if (line.find("Seat: ") == 0 || line.find("the server refused") != string::npos) last = line;
    }
    if (!past_round.empty()) {
        if (found.empty()) stop(file + " has no round " + past_round + ". Check the room and the one-word name.");
        std::cout << found;
        std::exit(0);
    }
    if (last.find("Round") == 0) say("In the last run: " + last);
    log_file.open(file, std::ios::app);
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
    bool keeps_going = !words.empty() && words.back() == "--keep-going";
    if (keeps_going) words.pop_back();
    size_t size = words.size();
    bool joins = size >= 5 && words[2] == "join", logs_in = size == 4 && words[2] == "login";
    bool sudoku = (size == 3 || size == 4) && words[2] == "sudoku";
    if (!joins && !logs_in && !sudoku && size != 2) stop("Give HOST PORT, then nothing, sudoku, join ROOM NAME or login TOKEN.");
    if (words[1].find_first_not_of("0123456789") != string::npos) stop("The port must be a number. Give the host first, as in 127.0.0.1 2894.");
    string past_round = size > 5 ? words[5] : "";
    if (size > 6 || past_round.find_first_not_of("0123456789") != string::npos) stop("A name must be one word, such as Ada_Lovelace.");
    if (joins) open_log(words[3], words[4], past_round);
    stops_at_fault = logs_in && !keeps_going;
    string attempt;
    // The first connection must work at once. One that drops is tried again for two minutes.
    for (int retries = 0;; retries--) {
        try {
            connect_to(words[0], words[1]);
            if (!read_message().is({"hello"})) throw Dropped{};
            retries = 120;
            if (joins) play_in_room(words[3], words[4]);
            if (logs_in) {
                Message welcome = require("LOGIN " + words[3]);
                if (attempt.empty()) {
                    Message begun = require("ATTEMPT");
                    attempt = begun.get("attempt") + " of " + begun.get("attempts");
                    say("Playing attempt " + attempt + ".");
                }
                if (welcome.has("game")) play(welcome, "Game " + welcome.get("dealt"));
            }
            play_games(sudoku ? "NEW sudoku level=" + (size == 4 ? words[3] : "easy") : "NEW");
            if (logs_in) say("Attempt " + attempt + " is handed in. " + require("SCORE").prose);
            return 0;
        } catch (const Dropped&) {
            if (retries == 0) stop("Cannot reach Bullpen at " + words[0] + " port " + words[1] + ".\n"
                                   "Is the server running? Use its port for programs, and not its web port.");
            if (retries == 120) say("The connection dropped. Trying again.");
            std::this_thread::sleep_for(std::chrono::seconds(1));
        }
    }
}
