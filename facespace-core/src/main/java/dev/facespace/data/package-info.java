/** What users bring: labelled folders, lists of pictures, tables of numbers and pairs. */
@NullMarked
package dev.facespace.data;

import org.jspecify.annotations.NullMarked;
