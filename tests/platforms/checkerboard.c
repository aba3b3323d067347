// Loads an engine as CheckerBoard does, and makes the calls that come as lines on standard input:
//
//   command TEXT                                        -> RESULT REPLY
//   islegal COLOR FROM TO BOARD                         -> RESULT MOVE
//   getmove COLOR SECONDS INFO MOREINFO STOP_MS BOARD   -> RESULT LATE_MS BOARD MOVE STATUS
//   reload                                              -> RESULT
//
// A board is its 64 numbers, and a move the 67 of a CBmove. STOP_MS is -1 if the search is not to be stopped.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

struct place {
    int x, y;
};

struct move {
    int jumps, new_piece, old_piece;
    struct place from, to, path[12], captured[12];
    int captured_pieces[12];
};

static HMODULE library;
static int(WINAPI *getmove)(int[8][8], int, double, char *, int *, int, int, struct move *);
static int(WINAPI *islegal)(int[8][8], int, int, int, struct move *);
static int(WINAPI *enginecommand)(const char *, char *);

static int board[8][8], color, play_now, info, more_info;
static double seconds;
static char status[1024];
static struct move move;

static void load(const char *path) {
    library = LoadLibraryA(path);
    getmove = (void *)GetProcAddress(library, "getmove");
    islegal = (void *)GetProcAddress(library, "islegal");
    enginecommand = (void *)GetProcAddress(library, "enginecommand");
    if (!getmove || !islegal || !enginecommand) {
        fprintf(stderr, "cannot load %s\n", path);
        exit(1);
    }
}

static void read_board(void) {
    for (int square = 0; square < 64; square++) {
        scanf("%d", &board[square / 8][square % 8]);
    }
}

static void print_numbers(const void *numbers, size_t bytes) {
    for (size_t index = 0; index < bytes / sizeof(int); index++) {
        printf(" %d", ((const int *)numbers)[index]);
    }
}

static void print_text(const char *text) {
    putchar(' ');
    for (; *text; text++) {
        putchar(*text == '\n' ? ' ' : *text);
    }
}

static void call_enginecommand(void) {
    char command[4096], reply[1024] = "";
    scanf(" %4095[^\n]", command);
    printf("%d", enginecommand(command, reply));
    print_text(reply);
}

static void call_islegal(void) {
    int from, to;
    scanf("%d %d %d", &color, &from, &to);
    read_board();
    printf("%d", islegal(board, color, from, to, &move));
    print_numbers(&move, sizeof move);
}

static DWORD WINAPI search(void *unused) {
    return getmove(board, color, seconds, status, &play_now, info, more_info, &move);
}

static void call_getmove(void) {
    int stop_after;
    DWORD result, stopped = 0;
    scanf("%d %lf %d %d %d", &color, &seconds, &info, &more_info, &stop_after);
    read_board();
    play_now = 0;
    HANDLE thread = CreateThread(NULL, 0, search, NULL, 0, NULL);
    if (stop_after >= 0) {
        // The GUI's own thread goes on calling the engine.
        char reply[256];
        struct move unused;
        int other_board[8][8] = {{0}};
        Sleep(stop_after);
        enginecommand("get hashsize", reply);
        islegal(other_board, color, 1, 5, &unused);
        stopped = GetTickCount();
        play_now = 1;
    }
    WaitForSingleObject(thread, INFINITE);
    GetExitCodeThread(thread, &result);
    CloseHandle(thread);
    printf("%lu %lu", result, stop_after >= 0 ? GetTickCount() - stopped : 0);
    print_numbers(board, sizeof board);
    print_numbers(&move, sizeof move);
    print_text(status);
}

int main(int count, char **arguments) {
    char call[16];
    load(arguments[count - 1]);
    while (scanf("%15s", call) == 1) {
        memset(&move, 0x55, sizeof move);
        if (strcmp(call, "command") == 0) {
            call_enginecommand();
        } else if (strcmp(call, "islegal") == 0) {
            call_islegal();
        } else if (strcmp(call, "getmove") == 0) {
            call_getmove();
        } else {
            FreeLibrary(library);
            // The engine's threads are still there, so its code must be too.
            printf("%d", GetModuleHandleA(arguments[count - 1]) != NULL);
            load(arguments[count - 1]);
        }
        putchar('\n');
        fflush(stdout);
    }
    FreeLibrary(library);
}
