/** The gallery: one SQLite file of people, their faces, and the model fitted to them. */
@NullMarked
package dev.facespace.gallery;

import org.jspecify.annotations.NullMarked;
