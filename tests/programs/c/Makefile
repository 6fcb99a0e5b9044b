# The header is left out on purpose, as it often is.
CFLAGS = -std=c89 -pedantic -Wall -Wextra -Werror -Wno-misleading-indentation -Wno-multistatement-macros

program: awkward.o test_awkward.o
	$(CC) -o $@ $^
