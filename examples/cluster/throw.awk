# Counts the random points of the unit square that fall in the quarter circle.
BEGIN {
    srand(seed)
    for (i = 0; i < samples; i++) {
        hits += rand() ^ 2 + rand() ^ 2 < 1
    }
    printf "{\"hits\": %d}\n", hits
}
