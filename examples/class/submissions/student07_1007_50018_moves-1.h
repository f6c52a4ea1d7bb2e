static const int DR[] = {1, 2, -1, -2, 1, 2, -1, -2};
static const int DC[] = {2, 1, 2, 1, -2, -1, -2, -1};
