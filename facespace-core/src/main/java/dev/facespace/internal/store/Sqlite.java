package dev.facespace.internal.store;

import dev.facespace.internal.platform.NativeCode;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.OSInfo;

/** Loads SQLite. A host may pin an older driver, so only what version 3.45 has may be used. */
public final class Sqlite {
  public static final NativeCode CODE = new NativeCode("SQLite", Sqlite::start);

  private Sqlite() {}

  private static String start() throws Exception {
    String folder = "native/" + OSInfo.getNativeLibFolderPathForCurrentOS() + "/";
    NativeCode.fromCache(
        "org.sqlite.lib.path",
        SQLiteJDBCLoader.class,
        List.of(folder + System.mapLibraryName("sqlitejdbc")),
        SQLiteJDBCLoader::initialize);
    return SQLiteJDBCLoader.getVersion();
  }

  /** A file as SQLite names it. It takes a Windows share's server only as part of the path. */
  static String address(Path file) {
    URI uri = file.toUri();
    String server = uri.getRawAuthority();
    return "file://" + (server == null ? "" : "//" + server) + uri.getRawPath();
  }
}
