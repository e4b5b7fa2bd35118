/** Benchmarks that time Facespace and its peers in one run, and print the ratios. */
@NullMarked
package dev.facespace.bench;

import org.jspecify.annotations.NullMarked;
