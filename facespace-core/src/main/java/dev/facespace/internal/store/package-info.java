/**
 * A gallery's SQLite file: all SQL, the format and its migrations. Not part of the API. {@link
 * dev.facespace.internal.store.Store} is the way in, and {@code Schema} specifies the tables.
 */
@NullMarked
package dev.facespace.internal.store;

import org.jspecify.annotations.NullMarked;
