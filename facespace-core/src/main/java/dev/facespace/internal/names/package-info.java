/** People's names, and the labels that stand for them in a fit. */
@NullMarked
package dev.facespace.internal.names;

import org.jspecify.annotations.NullMarked;
