/* The classic carpet for each N in a file, printed with one printf a cell. */
#include <stdio.h>

static void print_cell(int row, int column, int is_last) {
    printf(is_last ? "%d %d\n" : "%d %d ", row, column);
}

int main(int count, char **arguments) {
    FILE *input = count > 1 ? fopen(arguments[1], "r") : NULL;
    int n;
    while (input && fscanf(input, "%d", &n) == 1) {
        int side = (n + 1) / 2, width = n | 1, flat = side % 2 == 0;
        int dominoes = flat ? width - side : side, walked = 0;
        print_cell(side, width, 1);
        for (int length = 1; length <= n; length++) {
            int corner = (length + 1) / 2;
            for (int i = 1; i <= length; i++) {
                if (length % 2) {
                    print_cell(i < corner ? corner : length + 1 - i, i < corner ? i : corner, i == length);
                    continue;
                }
                int band = walked / 2 / dominoes, place = walked / 2 % dominoes;
                int deep = 2 * band + (place + walked++) % 2 + 1;
                int far = band % 2 ? dominoes - place : place + 1;
                print_cell(flat ? deep : far, side + (flat ? far : deep), i == length);
            }
        }
    }
    return input == NULL;
}
