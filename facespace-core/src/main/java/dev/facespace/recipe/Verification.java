package dev.facespace.recipe;

/**
 * Whether a face shows a certain person.
 *
 * @param same whether few enough strangers would score as high
 * @param score the similarity to the person's nearest photo, from -1 to 1
 * @param strangerChance the share of strangers who would score at least as high
 * @param nearest the place of that photo among those given
 */
public record Verification(boolean same, double score, double strangerChance, int nearest) {}
