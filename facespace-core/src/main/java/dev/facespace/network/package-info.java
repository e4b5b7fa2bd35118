/** The networks that are not built in: where they come from, and where they are kept. */
@NullMarked
package dev.facespace.network;

import org.jspecify.annotations.NullMarked;
