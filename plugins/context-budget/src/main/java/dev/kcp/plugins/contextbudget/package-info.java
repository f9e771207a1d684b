/** A ledger of each context, and the alerts, snapshots and status that are made from it. */
package dev.kcp.plugins.contextbudget;
