// A library that is built twice, with two answers.
int answer(void) {
    return ANSWER;
}
