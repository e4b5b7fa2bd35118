package dev.facespace.internal.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Objects;
import java.util.stream.Stream;

/** Makes files that only their owner can read, since they hold people's faces. */
public final class PrivateFiles {
  private PrivateFiles() {}

  /** An empty file beside this one, to be moved into its place once it is whole. */
  public static Path draftOf(Path file) throws IOException {
    Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
    Path draft = Files.createTempFile(folder, ".facespace", ".tmp");
    // Elsewhere a temporary file is private from the start.
    if (Host.isWindows()) {
      restrictList(draft);
    }
    return draft;
  }

  /**
   * Makes a file, whole or not at all.
   *
   * @throws java.nio.file.FileAlreadyExistsException rather than replace anything
   */
  public static void create(Path file, byte[] contents) throws IOException {
    Path draft = draftOf(file);
    try {
      Files.move(Files.write(draft, contents), file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Shuts others out of a file that exists. */
  public static void restrict(Path file) throws IOException {
    if (Host.isWindows()) {
      restrictList(file);
    } else {
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    }
  }

  /**
   * Replaces the access list that the file inherited. On a share its owner is the server's account
   * for this user, and under elevation the administrators' group, so both owner and user are named.
   */
  private static void restrictList(Path file) {
    try {
      var view = Files.getFileAttributeView(file, AclFileAttributeView.class);
      view.setAcl(
          Stream.concat(Stream.of(view.getOwner()), user(file))
              .distinct()
              .map(PrivateFiles::fullControl)
              .toList());
    } catch (IOException e) {
      // FAT disks and some shares keep no lists, and the file must still be made.
    }
  }

  private static Stream<UserPrincipal> user(Path file) {
    try {
      var accounts = file.getFileSystem().getUserPrincipalLookupService();
      return Stream.of(accounts.lookupPrincipalByName(System.getProperty("user.name")));
    } catch (IOException unknown) {
      return Stream.empty();
    }
  }

  private static AclEntry fullControl(UserPrincipal who) {
    return AclEntry.newBuilder()
        .setType(AclEntryType.ALLOW)
        .setPrincipal(who)
        .setPermissions(AclEntryPermission.values())
        .build();
  }
}
