/** Embeds passages with a local model, and finds those whose vectors are near a query's. */
package dev.kcp.plugins.semanticsearch;
