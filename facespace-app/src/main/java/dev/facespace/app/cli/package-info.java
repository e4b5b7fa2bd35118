/** The command line: a class for each command, which parses, calls the library and prints. */
@NullMarked
package dev.facespace.app.cli;

import org.jspecify.annotations.NullMarked;
