/** What each recipe does: its crop, its features, and how it learns to match them. */
@NullMarked
package dev.facespace.internal.method;

import org.jspecify.annotations.NullMarked;
