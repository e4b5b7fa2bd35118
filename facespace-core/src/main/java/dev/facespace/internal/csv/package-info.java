/** CSV files as spreadsheets save and open them. */
@NullMarked
package dev.facespace.internal.csv;

import org.jspecify.annotations.NullMarked;
