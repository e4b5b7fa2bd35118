package dev.facespace.internal;

/**
 * The step that helps after a failure or a note. The library's messages give that step in plain
 * words, and the command line and the web app add their own flag or command for it.
 */
public enum Hint {
  TAKE_AS_ALIGNED,
  MAKE_GALLERY,
  LIST_PEOPLE,
  MOVE_FACE,
  IGNORE_TAGS,
  TRAIN,
  TRAIN_EIGENFACES,
  NAME_LABEL_COLUMN,
  PROJECT_TABLE,
  ALLOW_MEMORY,
  GET_NETWORKS,
  GET_SFACE,
  ADD_NETWORKS,
  UPDATE_ALBUM,
  NAME_ALBUM_INDEX,
  SHOW_ALBUM,
  SUGGEST,
  NAME_FACE,
  REJECT_FACE,
  DROP_ALBUM
}
