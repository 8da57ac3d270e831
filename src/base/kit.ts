/** The kit's modules are imported by this and a name. Their files, and their faults in a running game, start with it too. */
export const KIT = 'gandi/';

export const isKit = (path: string | undefined): boolean => !!path?.startsWith(KIT);
