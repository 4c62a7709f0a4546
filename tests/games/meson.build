transcripts += {'games': files('check.t', 'join.t', 'places.t')}
if editors_enabled
  transcripts += {'games': transcripts['games'] + files('editors.t')}
endif
