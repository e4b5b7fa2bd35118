/** Drawn heads that belong to nobody, for the demo, tests and benchmarks. */
@NullMarked
package dev.facespace.internal.synthetic;

import org.jspecify.annotations.NullMarked;
