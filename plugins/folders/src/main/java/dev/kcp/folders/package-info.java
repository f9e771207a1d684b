/** Walks a folder as git would, leaves out credentials, and reads its text files. */
package dev.kcp.folders;
