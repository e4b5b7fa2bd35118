/** Recipes, which say what stages to use, and models, which are recipes fitted to faces. */
@NullMarked
package dev.facespace.recipe;

import org.jspecify.annotations.NullMarked;
