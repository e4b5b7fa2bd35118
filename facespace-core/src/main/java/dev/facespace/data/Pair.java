package dev.facespace.data;

import java.nio.file.Path;

/**
 * Two pictures to compare, and the right answer. Either file may be missing.
 *
 * @param fold counted from 0
 */
public record Pair(Path first, Path second, boolean same, int fold) {}
