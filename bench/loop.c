/* dr1 under the combined metric, as one would write it in plain C on one thread.
 * Usage: loop LOAD.csv N, for the thresholds 0.1, 0.2, ... N/10. bench/speed builds and times it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct row { double t, p[3]; };

static long packets_for(const struct row *first, const struct row *end, double limit) {
    const struct row *sent = first;
    double v[3] = {0}, error = 0, omega = 0;
    long packets = 1;
    for (const struct row *now = first + 1; now < end; now++) {
        double dt = now->t - now[-1].t, squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            double miss = sent->p[axis] + v[axis] * (now->t - sent->t) - now->p[axis];
            squared += miss * miss;
        }
        omega += (error + sqrt(squared)) * (dt / 2);
        error = sqrt(squared);
        if (error > limit || omega > limit) {
            for (int axis = 0; axis < 3; axis++) v[axis] = (now->p[axis] - now[-1].p[axis]) / dt;
            sent = now, error = omega = 0, packets++;
        }
    }
    return packets;
}

int main(int count, char **args) {
    FILE *load = count == 3 ? fopen(args[1], "r") : NULL;
    char text[512];
    if (!load || !fgets(text, sizeof text, load)) {
        fputs("usage: loop LOAD.csv N\n", stderr);
        return 2;
    }
    size_t rows = 0, capacity = 0;
    struct row *all = NULL;
    while (fgets(text, sizeof text, load)) {
        if (rows == capacity && !(all = realloc(all, (capacity += capacity + 1024) * sizeof *all))) return 1;
        char *comma = strchr(strchr(text, ',') + 1, ','); /* past participant and attempt */
        all[rows].t = strtod(comma + 1, &comma);
        for (int axis = 0; axis < 3; axis++) all[rows].p[axis] = strtod(comma + 1, &comma);
        rows++;
    }
    long packets = 0, tenths = atol(args[2]);
    for (size_t first = 0, end = 1; end <= rows; end++) {
        if (end < rows && all[end].t > all[end - 1].t) continue; /* a trace ends where time restarts */
        for (long k = 1; k <= tenths; k++) packets += packets_for(all + first, all + end, k / 10.0 * (1 + 1e-6));
        first = end;
    }
    printf("packets %ld\n", packets);
}
