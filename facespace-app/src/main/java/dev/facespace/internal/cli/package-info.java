/** The command line: a class for each command, which parses, calls the library and prints. */
@NullMarked
package dev.facespace.internal.cli;

import org.jspecify.annotations.NullMarked;
