// A Hexzones bot for any game. Whatever it prints besides its moves goes to its log.
#include <iostream>
#include <map>
#include <random>
#include <string>
#include <vector>

int seat;
std::map<std::string, int> owners;  // Of the cells that are not empty.
std::vector<std::string> legal;
std::mt19937 dice{std::random_device{}()};

std::string choose([[maybe_unused]] int milliseconds) {
    return legal[dice() % legal.size()];
}

int main() {
    for (std::string word, rest; std::cin >> word && std::getline(std::cin, rest);) {
        rest.erase(0, 1);
        if (word == "seat") seat = std::stoi(rest);
        if (word == "cell") owners[rest.substr(0, rest.find(' '))] = std::stoi(rest.substr(rest.find(' ')));
        if (word == "legal") legal.push_back(rest);
        if (word == "go") {
            std::string move = choose(std::stoi(rest));
            std::cout << "move " << move << std::endl;  // endl flushes.
            owners.clear();
            legal.clear();
        }
    }
}
