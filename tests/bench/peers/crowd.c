// The crowd as plainly and as fast as C does it: move, sort into a grid, push apart, bounce, pack.
// Usage: crowd BODIES_FILE COUNT SIDE. Each line of input is a number of ticks, and is answered with their times in ms.
// At the end of input, the bodies are written back to the file in their first order.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define RADIUS 4.0f
#define CELL (2 * RADIUS)

typedef struct { float x, y, vx, vy, movedX, movedY; uint32_t id, tint; } Body;
typedef struct { float x, y, movedX, movedY, size, angle; uint32_t tint, frame; } Record;

static Body *bodies, *sorted;
static Record *records;
static int *cellOf, *starts, count, columns;
static float side;

static inline void pushApart(Body *a, int first, int end) {
  for (Body *b = bodies + first; b < bodies + end; b++) {
    float dx = a->x - b->x, dy = a->y - b->y, squared = dx * dx + dy * dy;
    if (squared >= CELL * CELL || squared == 0) continue;
    float share = RADIUS / sqrtf(squared) - 0.5f;
    a->x += dx * share, a->y += dy * share;
    b->x -= dx * share, b->y -= dy * share;
  }
}

static inline void bounce(float *place, float *speed) {
  if (*place < RADIUS) *place = RADIUS, *speed = fabsf(*speed);
  if (*place > side - RADIUS) *place = side - RADIUS, *speed = -fabsf(*speed);
}

static void tick(void) {
  // The grid has a border of empty cells, so no neighbour needs a bounds check.
  int cells = columns * columns;
  memset(starts, 0, (cells + 2) * sizeof(int));
  for (int i = 0; i < count; i++) {
    Body *body = &bodies[i];
    body->movedX = body->x, body->movedY = body->y;
    body->x += body->vx / 60, body->y += body->vy / 60;
    cellOf[i] = (int)(body->y / CELL + 1) * columns + (int)(body->x / CELL + 1);
    starts[cellOf[i] + 2]++;
  }
  for (int cell = 2; cell < cells + 2; cell++) starts[cell] += starts[cell - 1];
  for (int i = 0; i < count; i++) sorted[starts[cellOf[i] + 1]++] = bodies[i];
  Body *spent = bodies;
  bodies = sorted, sorted = spent;

  for (int i = 0; i < count; i++) cellOf[i] = (int)(bodies[i].y / CELL + 1) * columns + (int)(bodies[i].x / CELL + 1);
  for (int i = 0; i < count; i++) {
    int cell = cellOf[i];
    pushApart(&bodies[i], i + 1, starts[cell + 2]);
    pushApart(&bodies[i], starts[cell + columns - 1], starts[cell + columns + 2]);
  }
  for (int i = 0; i < count; i++) {
    Body *body = &bodies[i];
    bounce(&body->x, &body->vx);
    bounce(&body->y, &body->vy);
    records[i] = (Record){body->x, body->y, body->x - body->movedX, body->y - body->movedY, CELL, 0, body->tint, 0};
  }
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  count = atoi(argv[2]), side = atof(argv[3]), columns = (int)(side / CELL) + 4;
  bodies = calloc(count, sizeof(Body)), sorted = calloc(count, sizeof(Body)), records = calloc(count, sizeof(Record));
  cellOf = calloc(count, sizeof(int)), starts = calloc(columns * columns + 2, sizeof(int));
  FILE *file = fopen(argv[1], "r+b");
  for (int i = 0; i < count; i++) {
    if (fread(&bodies[i], sizeof(float), 4, file) != 4) return 1;
    bodies[i].id = i;
  }
  for (int ticks; scanf("%d", &ticks) == 1; puts(""), fflush(stdout)) {
    while (ticks-- > 0) {
      double start = now();
      tick();
      printf("%f ", now() - start);
    }
  }
  // From the records, so that the compiler can't drop the packing.
  for (int i = 0; i < count; i++) sorted[bodies[i].id] = (Body){.x = records[i].x, .y = records[i].y};
  rewind(file);
  for (int i = 0; i < count; i++) fwrite(&sorted[i], sizeof(float), 4, file);
  return fclose(file);
}
