-- Text as it is stored, from text that was pasted from a PDF with its ligatures and soft hyphens.
create macro core.without_ligatures(pasted) as
pasted
    .replace('ﬀ', 'ff').replace('ﬁ', 'fi').replace('ﬂ', 'fl')
    .replace('ﬃ', 'ffi').replace('ﬄ', 'ffl').replace(chr(173), '')
