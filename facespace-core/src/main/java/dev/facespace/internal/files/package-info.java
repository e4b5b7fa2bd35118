/** File names and folder listings, as people keep them. */
@NullMarked
package dev.facespace.internal.files;

import org.jspecify.annotations.NullMarked;
