/** From features to ranked labels: the spaces that recipes learn, and the search within them. */
@NullMarked
package dev.facespace.internal.matcher;

import org.jspecify.annotations.NullMarked;
