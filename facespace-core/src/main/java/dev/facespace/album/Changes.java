package dev.facespace.album;

/**
 * What an update found, in photos.
 *
 * @param read new or changed, and searched for faces
 * @param unchanged as they were
 * @param moved known from another place or time, and so not searched again
 * @param removed no longer there
 * @param failed unreadable; the listener was told of each
 */
public record Changes(int read, int unchanged, int moved, int removed, int failed) {}
