/** Withholds stored text from a model whose permission rules deny it the files behind that text. */
package dev.kcp.runtime.store.visibility;
